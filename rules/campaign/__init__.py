"""Running a campaign: its characters' lives, parties, awards and settings."""
