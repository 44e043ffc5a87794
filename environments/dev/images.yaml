# CI pins the three images here.
images: {}
