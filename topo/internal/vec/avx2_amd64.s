//go:build !purego

#include "kernels_amd64.h"

#define SIZE 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14

TEXT ·distances256(SB), NOSPLIT, $0-8
	MOVQ a+0(FP), AX
	DISTANCES
	RET

TEXT ·softMax256(SB), NOSPLIT, $0-8
	MOVQ a+0(FP), AX
	SOFT_MAX
	RET

TEXT ·product256(SB), NOSPLIT, $0-8
	MOVQ a+0(FP), AX
	PRODUCT
	RET
