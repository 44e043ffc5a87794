image-pins:
