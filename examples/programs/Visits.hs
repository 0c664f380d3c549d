-- Keeps totals for each page of a web site, a day at a time. It has a space leak.
import Control.Monad (foldM)
import Data.List (foldl')
import qualified Data.Map.Strict as Map
import Debug.Trace (traceMarkerIO)

data Visit = Visit {page :: !Int, size :: !Int}

data Totals = Totals {visits :: Int, bytes :: Int}

visitsOn :: Int -> [Visit]
visitsOn day = [parse (show (day * 7919 + n * 31)) | n <- [1 .. 30000]]

parse :: String -> Visit
parse line = Visit (read line `mod` 200) (length line)

addVisit :: Visit -> Totals -> Totals
addVisit visit (Totals n total) = Totals (n + 1) (total + size visit)

record :: Map.Map Int Totals -> Visit -> Map.Map Int Totals
record site visit = Map.alter (Just . addVisit visit . maybe (Totals 0 0) id) (page visit) site

runDay :: Map.Map Int Totals -> Int -> IO (Map.Map Int Totals)
runDay site day = do
  traceMarkerIO ("day " ++ show day)
  return $! foldl' record site (visitsOn day)

main :: IO ()
main = do
  site <- foldM runDay Map.empty [1 .. 5]
  print (sum (visits <$> site), sum (bytes <$> site))
