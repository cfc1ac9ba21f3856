-- A server's ticks and data.
return {}
