// Package proof has only tests. They run the faulty programs in testdata/proofs and
// see the harm, apply retryvet's fixes to a copy, run it again and see the harm gone.
package proof
