name: nightly
profile: nightly
