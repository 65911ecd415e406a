"""Links the chapters of a volume to each other, once each has been read."""
