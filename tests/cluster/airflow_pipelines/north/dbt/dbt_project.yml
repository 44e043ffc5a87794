name: north
profile: north
