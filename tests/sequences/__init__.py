"""The whole hall under random sequences of steps.

| File | Job |
|---|---|
| `machine` | The state machine, which chooses the steps |
| `steps/` | What people do. A new command gets a function here. |
| `checks/` | What must hold after every step |
| `world` | Who and what is in the hall, and what people have asked for |
| `sequence` | Takes steps and checks them, replays them, and shortens a failure |
| `rig` | The hall's processes, with no threads, no waiting and no chance |
"""
