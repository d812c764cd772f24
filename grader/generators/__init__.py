"""Case generators, named in assignment.toml as `module.function`."""
