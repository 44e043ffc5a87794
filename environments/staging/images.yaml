# Written by: dayclose promote dev staging
images: {}
