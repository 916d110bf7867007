#include "go_asm.h"
#include "textflag.h"

// Each function keeps v in Y0 and Y1, and its address in DI.
#define LOAD \
	MOVQ    v+0(FP), DI; \
	VMOVUPS (DI), Y0;    \
	VMOVUPS 32(DI), Y1

#define STORE \
	VMOVUPS Y0, (DI);   \
	VMOVUPS Y1, 32(DI); \
	VZEROUPPER

// ROW adds row i of the matrix at BX, times number i of the vector at SI, to two sums.
#define ROW(i, low, high) \
	VBROADCASTSS (4*i)(SI), Y8;        \
	VFMADD231PS  (64*i)(BX), Y8, low;  \
	VFMADD231PS  (64*i+32)(BX), Y8, high

// ROWS keeps four pairs of sums, so that no row waits for the one before.
#define ROWS(a, b, c, d) ROW(a, Y0, Y1); ROW(b, Y2, Y3); ROW(c, Y4, Y5); ROW(d, Y6, Y7)

// TRANSFORM adds the vector at SI, multiplied by the matrix at BX.
#define TRANSFORM \
	VXORPS Y2, Y2, Y2; \
	VXORPS Y3, Y3, Y3; \
	VXORPS Y4, Y4, Y4; \
	VXORPS Y5, Y5, Y5; \
	VXORPS Y6, Y6, Y6; \
	VXORPS Y7, Y7, Y7; \
	ROWS(0, 1, 2, 3); \
	ROWS(4, 5, 6, 7); \
	ROWS(8, 9, 10, 11); \
	ROWS(12, 13, 14, 15); \
	VADDPS Y2, Y0, Y0; \
	VADDPS Y3, Y1, Y1; \
	VADDPS Y6, Y4, Y4; \
	VADDPS Y7, Y5, Y5; \
	VADDPS Y4, Y0, Y0; \
	VADDPS Y5, Y1, Y1

// DOT leaves in X0 the dot product with the vector at SI.
#define DOT \
	VMULPS       (SI), Y0, Y0; \
	VFMADD231PS  32(SI), Y1, Y0; \
	VEXTRACTF128 $1, Y0, X1; \
	VADDPS       X1, X0, X0; \
	VHADDPS      X0, X0, X0; \
	VHADDPS      X0, X0, X0

#define RECTIFY \
	VXORPS Y2, Y2, Y2; \
	VMAXPS Y2, Y0, Y0; \
	VMAXPS Y2, Y1, Y1

// GET, ADD and PUT load, add and store the vector at an offset from a register.
#define GET(offset, r) VMOVUPS (offset)(r), Y0; VMOVUPS (offset+32)(r), Y1
#define ADD(offset, r) VADDPS (offset)(r), Y0, Y0; VADDPS (offset+32)(r), Y1, Y1
#define PUT(offset, r) VMOVUPS Y0, (offset)(r); VMOVUPS Y1, (offset+32)(r)
#define ZERO VXORPS Y0, Y0, Y0; VXORPS Y1, Y1, Y1

TEXT ·addAVX2(SB), NOSPLIT, $0-16
	LOAD
	MOVQ a+8(FP), SI
	ADD(0, SI)
	STORE
	RET

TEXT ·addProductAVX2(SB), NOSPLIT, $0-24
	LOAD
	MOVQ        a+8(FP), SI
	MOVQ        b+16(FP), BX
	VMOVUPS     (SI), Y2
	VMOVUPS     32(SI), Y3
	VFMADD231PS (BX), Y2, Y0
	VFMADD231PS 32(BX), Y3, Y1
	STORE
	RET

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-20
	LOAD
	MOVQ         a+8(FP), SI
	VBROADCASTSS scale+16(FP), Y2
	VFMADD231PS  (SI), Y2, Y0
	VFMADD231PS  32(SI), Y2, Y1
	STORE
	RET

TEXT ·addTransformedAVX2(SB), NOSPLIT, $0-24
	LOAD
	MOVQ in+8(FP), SI
	MOVQ m+16(FP), BX
	TRANSFORM
	STORE
	RET

TEXT ·rectifyAVX2(SB), NOSPLIT, $0-8
	LOAD
	RECTIFY
	STORE
	RET

TEXT ·dotAVX2(SB), NOSPLIT, $0-20
	LOAD
	MOVQ   a+8(FP), SI
	DOT
	VMOVSS X0, ret+16(FP)
	VZEROUPPER
	RET

TEXT ·setSumAVX2(SB), NOSPLIT, $0-24
	MOVQ v+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	GET(0, SI)
	ADD(0, BX)
	STORE
	RET

TEXT ·addStatesAVX2(SB), NOSPLIT, $0-32
	LOAD
	MOVQ all+8(FP), SI
	MOVQ at+16(FP), BX
	MOVQ nodes+24(FP), CX

next:
	BSFQ    CX, AX
	JZ      done
	LEAQ    -1(CX), DX
	ANDQ    DX, CX
	MOVWQZX (BX)(AX*2), AX
	ANDQ    $(const_memoSize-1), AX
	IMULQ   $junction__size, AX
	ADDQ    SI, AX
	ADD(junction_state, AX)
	JMP     next

done:
	STORE
	RET

TEXT ·prepareAVX2(SB), NOSPLIT, $0-24
	MOVQ j+0(FP), DI
	LEAQ junction_state(DI), SI
	GET(0, SI)
	RECTIFY
	PUT(0, SI)
	MOVQ own+8(FP), BX
	ZERO
	TRANSFORM
	PUT(junction_own, DI)
	MOVQ sent+16(FP), BX
	ZERO
	TRANSFORM
	PUT(junction_sent, DI)
	VZEROUPPER
	RET

TEXT ·dotRectifiedSumAVX2(SB), NOSPLIT, $0-36
	MOVQ   v+0(FP), SI
	MOVQ   a+8(FP), AX
	MOVQ   b+16(FP), BX
	MOVQ   c+24(FP), CX
	GET(0, AX)
	ADD(0, BX)
	ADD(0, CX)
	RECTIFY
	DOT
	VMOVSS X0, ret+32(FP)
	VZEROUPPER
	RET
