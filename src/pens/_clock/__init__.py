"""Time, which the rules lack: when a bot moves and notices, and how long a grab takes."""
