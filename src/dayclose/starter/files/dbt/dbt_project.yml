name: reports
profile: reports
version: "1.0"
