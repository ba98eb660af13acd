from setuptools import find_packages, setup

setup(
    name="switchboard-llm",
    version="2.3.1",
    packages=find_packages(exclude=["tests"]),
    install_requires=["pydantic>=2"],
    extras_require={
        "openai": ["openai>=1.60,<3"],
        "google": ["google-genai>=1.62.0,<2.0.0"],
    },
)
