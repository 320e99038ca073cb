"""/wealth, and its commands under /gm"""
