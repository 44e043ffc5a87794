name: behind
profile: behind
