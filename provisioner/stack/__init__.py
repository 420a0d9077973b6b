"""Which driver, CUDA, compiler, Python, torch and apex fit together. Pure: facts and pins in, a plan out."""
