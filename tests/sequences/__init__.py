"""The whole hall under random sequences of steps.

| File | Job |
|---|---|
| `machine` | The state machine, which chooses the steps |
| `steps/` | What people do. A new command gets a function here. |
| `checks/` | What must hold after every step |
| `world` | Who and what is in the hall, and what people have asked for |
| `sequence` | Takes steps and checks them, replays them, and shortens a failure |
| `rig` | The hall's processes, with no threads, no waiting and no chance |

A new step is a function under `@command(weight, argument=chooser, ...)`, in any module that
`steps/__init__.py` imports. It calls a service, and notes in the `world` what was asked for.
A new check is `async def check(world)`, listed in `checks/__init__.py`. It calls `world.expect`
with the rule in words. What a restore puts back belongs in `world.games`.
"""
