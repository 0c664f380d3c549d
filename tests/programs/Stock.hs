-- A heap that changes for long enough to be sampled, with markers and an operator.
import qualified Data.Map as Map
import Debug.Trace (traceMarkerIO)

data Lot = Lot Int Integer

(</>) :: Map.Map Int Integer -> Lot -> Map.Map Int Integer
stock </> Lot item count = Map.insertWith (+) item count stock

lots :: Int -> [Lot]
lots n =
  [Lot (i `mod` 300) (toInteger (length (show i))) | i <- [1 .. n]]

main :: IO ()
main = do
  traceMarkerIO "filling <stock>"
  let stock = foldl (</>) Map.empty (lots 30000)
  print (Map.size stock)
  traceMarkerIO "counting"
  print (sum stock)
