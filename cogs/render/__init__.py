"""Reports, screens and forms as Discord shows them, within its limits."""
