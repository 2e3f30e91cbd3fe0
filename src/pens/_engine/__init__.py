"""The rules behind one interface: actions in; states, events and views out."""
