"""Who may come into the hall, and what somebody who hasn't may see."""
