"""The Occupation, and the Profession skill that pays a WB at each level."""
