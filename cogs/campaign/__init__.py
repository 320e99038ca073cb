"""/campaign"""
