"""The calendar: days that pass, the cycle's end, and the schedule that brings it."""
