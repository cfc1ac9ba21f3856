name: mcrun
description: Runs end-to-end tests of Minecraft mods, plugins and servers

inputs:
  scenarios:
    description: Files and folders, one on each line
    default: scenarios
  command:
    description: run, or another command that leaves evidence, such as merge or matrix
    default: run
  instance:
    description: The game to start. The default is the one in mcrun.json
    default: ""
  shard:
    description: I/N, to run only that part of the files
    default: ""
  options:
    description: Further options, one on each line, as in --timeout=60
    default: ""
  evidence:
    description: The folder for the reports, logs and pictures
    default: mcrun-results
  working-directory:
    description: The project's folder
    default: .
  package:
    description: A tarball from `make tarball`. Without one, mcrun is built from this action's checkout
    default: ""

outputs:
  verdict:
    description: The verdict in results.json, such as pass, fail or flaky
    value: ${{ steps.run.outputs.verdict }}
  evidence:
    description: The absolute path of the evidence
    value: ${{ steps.run.outputs.evidence }}

# Inputs reach the scripts as variables, so nothing in them is ever read as shell.
runs:
  using: composite
  steps:
    - name: Install mcrun
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/install"
      env:
        INPUT_PACKAGE: ${{ inputs.package }}
    - name: Run mcrun
      id: run
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/run"
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_SCENARIOS: ${{ inputs.scenarios }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_INSTANCE: ${{ inputs.instance }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_EVIDENCE: ${{ inputs.evidence }}
