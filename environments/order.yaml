# CI pins images in the first. Each of the others takes them from the one before it, with `dayclose promote`.
[dev, staging, prod]
