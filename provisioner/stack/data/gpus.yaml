# Compute capabilities, oldest first. Checked 2026-12. Source: developer.nvidia.com/cuda-gpus and cuda-legacy-gpus.
#
# since  the first CUDA whose nvcc knows it
# names  patterns for the GPU's name, for drivers too old to report the capability; later rows win
- {capability: 3.0, since: 9.0, names: [K10, 'GTX (6\d0|7[67]0)']}
- {capability: 3.5, since: 9.0, names: ['K20\w*', 'K40\w*', GTX 780, GTX TITAN]}
- {capability: 3.7, since: 9.0, names: [K80]}
- {capability: 5.0, since: 9.0, names: [M10, GTX 750]}
- {capability: 5.2, since: 9.0, names: [M4, M40, M60, 'M[2456]000', 'GTX 9\d0', GTX TITAN X]}
- {capability: 6.0, since: 9.0, names: [P100, GP100]}
- {capability: 6.1, since: 9.0, names: [P4, P40, 'P[1-6][02]00', 'GTX 10\d0', TITAN Xp, 'TITAN X \(Pascal\)']}
- {capability: 7.0, since: 9.0, names: ['V100S?', GV100, TITAN V]}
- {capability: 7.5, since: 10.0, names: [T4, 'RTX 20\d0', 'GTX 16\d0', Quadro RTX, TITAN RTX]}
- {capability: 8.0, since: 11.0, names: [A100, A30, A800]}
- {capability: 8.6, since: 11.1, names: ['A10G?', A16, A2, A40, 'RTX A\d+', 'RTX 30\d0']}
- {capability: 8.9, since: 11.8, names: [L4, L20, 'L40S?', 'RTX 40[5-9]0', 'RTX \d+ (SFF )?Ada']}
- {capability: 9.0, since: 11.8, names: [H100, H200, GH200, H800, H20]}
- {capability: 10.0, since: 12.8, names: [B200, GB200]}
- {capability: 10.3, since: 12.9, names: [B300, GB300]}
- {capability: 12.0, since: 12.8, names: ['RTX 50[5-9]0', 'RTX PRO .*Blackwell']}
- {capability: 12.1, since: 12.9, names: [GB10]}
