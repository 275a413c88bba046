"""The learners, and the tables that they keep."""
