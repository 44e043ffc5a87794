name: tally
profile: tally
