name: both
profile: both
