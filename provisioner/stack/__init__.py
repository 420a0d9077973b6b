"""Which driver, CUDA, compiler, Python, torch and packages fit together. Pure: facts and a spec in, a plan out."""
