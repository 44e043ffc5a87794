"""The steps of a close. They share nothing but the warehouse."""
