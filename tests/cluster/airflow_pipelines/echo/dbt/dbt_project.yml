name: echo
profile: echo
