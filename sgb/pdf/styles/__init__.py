"""Stage 2. Takes `Printed`. Returns the style of the running text, and the profile that fits, if any."""
