"""The running hall on a terminal: reached over SSH, through a door, or from this computer."""
