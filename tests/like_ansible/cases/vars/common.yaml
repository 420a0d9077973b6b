layer: vars_files
