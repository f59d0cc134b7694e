"""The hall as a BBS door: the drop file, the line to the caller, and the call's time."""
