-- Where a check takes place: what it builds and borrows, and puts back.
require "mcrun.cli.conform.stage.blocks"
require "mcrun.cli.conform.stage.player"

return (require "mcrun.cli.conform.stage.commands")
