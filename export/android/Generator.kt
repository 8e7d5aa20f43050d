// implementation("com.google.ai.edge.litert:litert:1.4.0")
import java.nio.ByteBuffer
import java.nio.ByteOrder
import org.tensorflow.lite.Interpreter

fun floats(count: Int): ByteBuffer = ByteBuffer.allocateDirect(4 * count).order(ByteOrder.nativeOrder())

/** Step 11. `model` is model.tflite, mapped into memory. Call it from one thread at a time. */
class Generator(model: ByteBuffer) : AutoCloseable {
    private val interpreter = Interpreter(model, Interpreter.Options().setNumThreads(4))

    private fun run(signature: String, inputs: Map<String, ByteBuffer>): Map<String, ByteBuffer> {
        val outputs = interpreter.getSignatureOutputs(signature).associateWith {
            floats(interpreter.getOutputTensorFromSignature(it, signature).numElements())
        }
        inputs.values.forEach { it.rewind() }
        interpreter.runSignature(inputs, outputs, signature)
        return outputs.onEach { it.value.rewind() }
    }

    /** Once for each reference; keep the answer for every photo of that person. */
    fun encode(reference: ByteBuffer) = run("encode", mapOf("reference" to reference))

    fun fill(
        image: ByteBuffer,
        hole: ByteBuffer,
        guide: Map<String, ByteBuffer> = emptyMap(),
        attributes: ByteBuffer = floats(8),
        variation: ByteBuffer = floats(16),
    ): ByteBuffer {
        val inputs = mapOf("image" to image, "hole" to hole, "attributes" to attributes, "variation" to variation)
        return run(if (guide.isEmpty()) "fill" else "fill_guided", inputs + guide).getValue("filled")
    }

    override fun close() = interpreter.close()
}
