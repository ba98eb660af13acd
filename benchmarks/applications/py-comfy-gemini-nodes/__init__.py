from .nodes import GeminiCaption, GeminiImage

NODE_CLASS_MAPPINGS = {"GeminiCaption": GeminiCaption, "GeminiImage": GeminiImage}
