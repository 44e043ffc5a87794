name: south
profile: south
