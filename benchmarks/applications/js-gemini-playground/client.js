import 'dotenv/config'
import { GoogleGenAI } from '@google/genai'

export const client = new GoogleGenAI({})
export const model = 'gemini-3-flash-preview'
