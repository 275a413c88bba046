%*! Scenes. *%
