# Written by: dayclose promote staging prod
images: {}
