"""The Hive Custodian's revised Wealth system for d20 Modern."""
