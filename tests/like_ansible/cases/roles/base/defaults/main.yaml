base_colour: grey
layer: role defaults
