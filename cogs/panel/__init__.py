"""Running a private panel: opening its pages, and fetching what they show."""
