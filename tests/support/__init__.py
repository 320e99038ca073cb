"""What the tests play with: a simulated table, a desk for rules alone, and a loopback Discord."""
