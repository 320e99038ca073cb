"""Every screen, form and card of some believable campaigns, as a phone shows them."""
