"""The drawings of the build guide."""
