"""What all learned models share: features, the fit, the model file, folds and scores."""
