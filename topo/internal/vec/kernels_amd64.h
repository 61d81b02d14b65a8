#include "go_asm.h"
#include "textflag.h"

// The kernels of assembly_amd64.go. Each is a macro over the vector registers V0
// to V14 of SIZE bytes, and finds its arguments through AX.

// A tile of four rows by two vectors accumulates in V0 to V7.
#define CLEAR_TILE \
	VXORPS V0, V0, V0; VXORPS V1, V1, V1; VXORPS V2, V2, V2; VXORPS V3, V3, V3; \
	VXORPS V4, V4, V4; VXORPS V5, V5, V5; VXORPS V6, V6, V6; VXORPS V7, V7, V7

#define ADD_SQUARES(row, a, b) \
	VBROADCASTSD (row)(CX*8), V10; \
	VSUBPD V10, V8, V11; VFMADD231PD V11, V11, a; \
	VSUBPD V10, V9, V12; VFMADD231PD V12, V12, b

#define STORE_ROOTS(r, a, b) \
	VSQRTPD a, a; VMOVUPD a, (r*8*const_Lanes)(DI); \
	VSQRTPD b, b; VMOVUPD b, (r*8*const_Lanes+SIZE)(DI)

#define DISTANCES \
	MOVQ distancesArgs_dst(AX), DI; \
	MOVQ distancesArgs_panel(AX), SI; \
	MOVQ distancesArgs_rows(AX), BX; \
	MOVQ 0(BX), R8; MOVQ 24(BX), R9; MOVQ 48(BX), R10; MOVQ 72(BX), R11; \
	MOVQ 8(BX), DX; \
	XORQ CX, CX; \
	CLEAR_TILE; \
coordinate: \
	VMOVUPD (SI), V8; VMOVUPD SIZE(SI), V9; \
	ADD_SQUARES(R8, V0, V1); \
	ADD_SQUARES(R9, V2, V3); \
	ADD_SQUARES(R10, V4, V5); \
	ADD_SQUARES(R11, V6, V7); \
	ADDQ $(8*const_Lanes), SI; \
	INCQ CX; CMPQ CX, DX; JLT coordinate; \
	STORE_ROOTS(0, V0, V1); \
	STORE_ROOTS(1, V2, V3); \
	STORE_ROOTS(2, V4, V5); \
	STORE_ROOTS(3, V6, V7); \
	VZEROUPPER

// The first pass stores the scores and finds their peak, V0. The second splits
// each exponent into a whole part, V3, and a fraction, V2, and sums into V1.
#define SOFT_MAX \
	MOVQ softMaxArgs_dist(AX), SI; \
	MOVQ softMaxArgs_terms(AX), DI; \
	MOVQ softMaxArgs_offset(AX), BX; \
	MOVQ softMaxArgs_rows(AX), DX; \
	MOVQ softMaxArgs_termStride(AX), R8; \
	MOVQ softMaxArgs_distStride(AX), R9; \
	VBROADCASTSS softMaxArgs_half(AX), V5; \
	VBROADCASTSS softMaxArgs_peakStart(AX), V0; \
	XORQ CX, CX; \
score: \
	VMOVUPS (SI), V2; \
	VMULPS V2, V2, V2; \
	VBROADCASTSS (BX)(CX*4), V3; \
	VFNMADD231PS V5, V2, V3; \
	VMOVUPS V3, (DI); \
	VMAXPS V3, V0, V0; \
	ADDQ R9, SI; ADDQ R8, DI; \
	INCQ CX; CMPQ CX, DX; JLT score; \
	MOVQ softMaxArgs_terms(AX), DI; \
	VBROADCASTSS softMaxArgs_toBase2(AX), V5; \
	VBROADCASTSS softMaxArgs_floor(AX), V6; \
	VBROADCASTSS softMaxArgs_rounder(AX), V7; \
	VBROADCASTSS softMaxArgs_series+0(AX), V8; \
	VBROADCASTSS softMaxArgs_series+4(AX), V9; \
	VBROADCASTSS softMaxArgs_series+8(AX), V10; \
	VBROADCASTSS softMaxArgs_series+12(AX), V11; \
	VBROADCASTSS softMaxArgs_series+16(AX), V12; \
	VBROADCASTSS softMaxArgs_series+20(AX), V13; \
	VBROADCASTSS softMaxArgs_series+24(AX), V14; \
	VXORPS V1, V1, V1; \
exponential: \
	VMOVUPS (DI), V2; \
	VSUBPS V0, V2, V2; VMULPS V5, V2, V2; VMAXPS V6, V2, V2; \
	VADDPS V7, V2, V3; VSUBPS V7, V3, V4; VSUBPS V4, V2, V2; \
	VMOVAPS V14, V4; \
	VFMADD213PS V13, V2, V4; VFMADD213PS V12, V2, V4; VFMADD213PS V11, V2, V4; \
	VFMADD213PS V10, V2, V4; VFMADD213PS V9, V2, V4; VFMADD213PS V8, V2, V4; \
	VPSLLD $23, V3, V3; VMULPS V3, V4, V4; \
	VMOVUPS V4, (DI); \
	VADDPS V4, V1, V1; \
	ADDQ R8, DI; \
	DECQ DX; JNZ exponential; \
	MOVQ softMaxArgs_peak(AX), DI; VMOVUPS V0, (DI); \
	MOVQ softMaxArgs_sum(AX), DI; VMOVUPS V1, (DI); \
	VZEROUPPER

#define ADD_WEIGHTED(r, a, b) \
	VBROADCASTSS (4*r)(BX), V10; \
	VFMADD231PS V10, V8, a; \
	VFMADD231PS V10, V9, b

#define STORE_SCALED(r, a, b) \
	VBROADCASTSS (4*r)(BX), V10; \
	VFMADD213PS (DI), V10, a; VMOVUPS a, (DI); \
	VFMADD213PS SIZE(DI), V10, b; VMOVUPS b, SIZE(DI); \
	ADDQ productArgs_dstStride(AX), DI; \
	DECQ DX; JZ done

#define PRODUCT \
	MOVQ productArgs_src(AX), SI; \
	MOVQ productArgs_weights(AX), BX; \
	MOVQ productArgs_rows(AX), DX; \
	MOVQ productArgs_srcStride(AX), R8; \
	MOVQ productArgs_weightStride(AX), R9; \
	CLEAR_TILE; \
source: \
	VMOVUPS (SI), V8; VMOVUPS SIZE(SI), V9; \
	ADD_WEIGHTED(0, V0, V1); \
	ADD_WEIGHTED(1, V2, V3); \
	ADD_WEIGHTED(2, V4, V5); \
	ADD_WEIGHTED(3, V6, V7); \
	ADDQ R8, SI; ADDQ R9, BX; \
	DECQ DX; JNZ source; \
	MOVQ productArgs_dst(AX), DI; \
	MOVQ productArgs_scale(AX), BX; \
	MOVQ productArgs_count(AX), DX; \
	STORE_SCALED(0, V0, V1); \
	STORE_SCALED(1, V2, V3); \
	STORE_SCALED(2, V4, V5); \
	STORE_SCALED(3, V6, V7); \
done: \
	VZEROUPPER
