"""/coins"""
