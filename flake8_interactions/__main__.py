from flake8_interactions.cli.main import launch

if __name__ == "__main__":
    raise SystemExit(launch())
