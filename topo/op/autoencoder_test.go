package op_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gomlx/compute/gobackend"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/layers/fnn"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/train/optimizer"

	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/loss"
	"github.com/tatee-go/tatee/topo/op"
)

// An autoencoder squeezes a noisy circle from three dimensions into two. It
// reconstructs the points well from almost any code, so the code's loop may come
// out nearly flat. The topological loss keeps it as long as the data's.
func Example_autoencoder() {
	const seeds = 10
	for _, weight := range []float64{0, 1} {
		kept, reconstructed := 0, 0
		for seed := int64(1); seed <= seeds; seed++ {
			data := noisyCircle(seed)
			code, squaredError := autoencode(data, weight, seed)
			if math.Abs(longestLoop(code)/longestLoop(data)-1) < 0.05 {
				kept++
			}
			if squaredError < 0.005 {
				reconstructed++
			}
		}
		fmt.Printf("weight %v: of %d runs, %d reconstruct the points and %d keep the loop within 5%%\n", weight, seeds, reconstructed, kept)
	}
	// Output:
	// weight 0: of 10 runs, 10 reconstruct the points and 1 keep the loop within 5%
	// weight 1: of 10 runs, 10 reconstruct the points and 10 keep the loop within 5%
}

// autoencode trains an autoencoder with this weight on the topological loss, and
// returns its code for the data and its mean squared error.
func autoencode(data topo.Cloud, weight float64, seed int64) (code topo.Cloud, squaredError float64) {
	const codeDim, warmUp, steps = 2, 150, 400
	ctx, backend, store := context.Background(), must(gobackend.New("")), model.NewStore()
	store.SetParam(model.ParamInitialSeed, seed)

	network := func(scope *model.Scope, x *graph.Node, outputs int) *graph.Node {
		return fnn.New(scope, x, outputs).NumHiddenLayers(1, 16).Activation(activation.TypeTanh).Done()
	}
	encoder := func(scope *model.Scope, x *graph.Node) *graph.Node { return network(scope.In("encoder"), x, codeDim) }
	adam := optimizer.Adam().LearningRate(0.01).Done()

	// The two executions share the store, and so the encoder's weights.
	encode := model.MustNewExec1(backend, store, encoder)
	step := model.MustNewExec1(backend, store, func(scope *model.Scope, x, value, gradient *graph.Node) *graph.Node {
		z := encoder(scope, x)
		reconstruction := graph.ReduceAllMean(graph.Square(graph.Sub(network(scope.In("decoder"), z, data.Dim), x)))
		adam.UpdateGraph(scope, x.Graph(), graph.Add(reconstruction, op.Inject(z, value, gradient)))
		return reconstruction
	})

	x := tensors.FromFlatDataAndDimensions(data.Data, data.Len(), data.Dim)
	target := must(topo.Rips(ctx, data, topo.Options{})).H1
	// The loss cannot make a loop, so it has no weight until reconstruction has opened one.
	penalty := must(op.New(loss.Settings{}))
	for k := range steps {
		if k == warmUp {
			penalty = must(op.New(loss.Settings{Topo: weight}))
		}
		z := encode.MustCall(x)
		code = topo.Cloud{Data: tensors.MustCopyFlatData[float64](z), Dim: codeDim}
		// It closes a loop that is much shorter than its target, so the target stays within reach.
		value, gradient, err := penalty.Toward(ctx, z, shortened(target, 1.5*longestLoop(code)))
		if err != nil {
			panic(err)
		}
		squaredError = tensors.ToScalar[float64](step.MustCall(x, value, gradient))
	}
	return code, squaredError
}

// shortened returns the diagram with no bar longer than most.
func shortened(d topo.Diagram, most float64) (bars topo.Diagram) {
	for _, bar := range d {
		bar.Death = min(bar.Death, bar.Birth+most)
		bars = append(bars, bar)
	}
	return bars
}

// noisyCircle returns 64 points near a unit circle in three dimensions.
func noisyCircle(seed int64) topo.Cloud {
	const points = 64
	rng, circle := rand.New(rand.NewPCG(uint64(seed), 0)), topo.Cloud{Dim: 3}
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / points)
		for _, v := range []float64{cos, sin, 0} {
			circle.Data = append(circle.Data, v+0.02*rng.NormFloat64())
		}
	}
	return circle
}

// longestLoop returns the length of the cloud's longest H1 bar.
func longestLoop(c topo.Cloud) (longest float64) {
	for _, bar := range must(topo.Rips(context.Background(), c, topo.Options{})).H1 {
		longest = max(longest, bar.Death-bar.Birth)
	}
	return longest
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
