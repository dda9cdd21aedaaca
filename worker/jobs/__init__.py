"""Jobs, from their submission to their result.

A web process submits jobs with `client`. In a worker, `runner` takes a `lease` on an execution and
calls `execute`, which runs until it has the answer or its time slice ends. `records` declares what
is stored meanwhile.
"""
