package slurm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/sweep/slurm"
)

func ExampleCluster_Run() {
	simulated, err := datasets.Simulate(datasets.Simulation{})
	if err != nil {
		log.Fatal(err)
	}
	search := sweep.Search{
		Config: tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome},
		Axes:   []sweep.Axis{sweep.Numbers("topo", 0, 0.1, 1)},
	}
	if search.Data, err = sweep.FromDataset(simulated); err != nil {
		log.Fatal(err)
	}
	store, err := sweep.Open("/scratch/me/store")
	if err != nil {
		log.Fatal(err)
	}
	cluster := slurm.Cluster{Options: []string{"--time=30", "--cpus-per-task=4"}}
	board, err := search.Run(context.Background(), store, sweep.Options{Elsewhere: cluster.Run})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the best weight is", board.Entries[0].Values[0])
}

func ExampleCluster_Check() {
	fmt.Println(slurm.Cluster{Options: []string{"--time=30", "-pshort"}}.Check())
	fmt.Println(slurm.Cluster{Options: []string{"--time", "30"}}.Check())
	fmt.Println(slurm.Cluster{Options: []string{"-a0-9"}}.Check())
	// Output:
	// <nil>
	// "30" is not an option of sbatch; write an option with its value, as in --time=30
	// sbatch's -a cannot be given, since TATEE lays out and follows the array itself
}
